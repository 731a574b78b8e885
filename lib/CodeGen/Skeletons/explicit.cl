#define DECLARE_SHARED(name, words, alignment) local i32 name[words] __attribute__((aligned(alignment)));
#define AND_SHARED(name, words, alignment) , name
#define OWN_PLACE(level) get_global_id(DEPTH - 1 - level),

kernel __attribute__((reqd_work_group_size(GROUP_0, GROUP_1, GROUP_2))) void run(BUFFERS) {
  TAKE_PARAMETERS;
  EACH_GROUP_VARIABLE(DECLARE_SHARED)
  const counter_t at[] = {EACH_LEVEL(OWN_PLACE)};
  work_item(CONTEXT, at EACH_GROUP_VARIABLE(AND_SHARED));
}
