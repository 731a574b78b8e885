// How a work-item takes the steps of a tree's loop. Its parts are marked as in Helpers.cl.
//@ rounds
// A round is a few steps with no test between them, so that their loads are under way together.
// Shorter rounds take the steps that lead up to the first, and those that are left.
#define FOR_STEPS(n, counter, width, trips) STEPS_##n(ROUND_##n, LEAD_##n, counter, width, trips)
#define ONE_BY_ONE(length, lead, counter, width, trips) while (counter < trips)
#define SHORT_ROUND(length) (length > 4 ? 4 : length / 2)
#define FOR_ROUNDS(length, lead)                                                                   \
  _Pragma("unroll") for (int part = lead % 4 ? 0 : lead ? 1 : 2; part < 5; ++part)                 \
    for (int round_length = part == 2 ? length : part % 2 ? SHORT_ROUND(length) : 1, once = 1; once; once = 0)
#define IN_ROUNDS(length, lead, counter, width, trips)                                             \
  FOR_ROUNDS(length, lead)                                                                         \
    ROLLED while (counter + (round_length - 1) * width < (part < 2 ? min(trips, (counter_t)(part ? lead : lead % 4)) : trips)) \
      UNROLLED(step_in_round, length) if (step_in_round < round_length)
// These are for the steps of other loops.
enum { round_length = 1, step_in_round = 0 };

//@ strips
// A strip holds the neighbouring elements that one access reaches in a round. They move as vectors,
// in the round's first step if they are loaded, and in its last if they are stored.
enum {
  RISING = 1,
  FALLING = 2,
  SINGLES = 4,     // So many elements lie before its first aligned vector, or all do.
  STEPS_BACK = 256 // The load takes what the loop has stored, one less than so many steps earlier.
};
#define DECLARE_STRIP(n, type) type strip##n[STRIP_##n ? LONGEST_STRIP : 1];
#define HAS_STRIP(n) ((STRIP_##n) && round_length >= 4)
#define IN_STRIP(n, step) ((STRIP_##n) & FALLING ? round_length - 1 - (step) : (step))
#define MOVE_STRIP(n, type, place, stores)                                                         \
  move_strip_##type(strip##n, &place - IN_STRIP(n, step_in_round), round_length, (STRIP_##n) % STEPS_BACK / SINGLES, stores)
#define STEP_OF_STORE(n) (step_in_round + 1 - (STRIP_##n) / STEPS_BACK)
#define LOAD_IN_STRIP(n, store, type, place)                                                       \
  (!HAS_STRIP(n)             ? place                                                               \
   : STRIP_##n >= STEPS_BACK ? (STEP_OF_STORE(n) < 0 ? place : strip##store[IN_STRIP(n, STEP_OF_STORE(n))]) \
                             : (step_in_round == 0 ? MOVE_STRIP(n, type, place, false) : (void)0,  \
                                strip##n[IN_STRIP(n, step_in_round)]))
#define STORE_IN_STRIP(n, type, place, value)                                                      \
  (!HAS_STRIP(n) ? (void)(place = value)                                                           \
                 : (strip##n[IN_STRIP(n, step_in_round)] = value,                                  \
                    step_in_round == round_length - 1 ? MOVE_STRIP(n, type, place, true) : (void)0))

//@ move a strip
typedef ${scalar}${width} __attribute__((may_alias)) vector_of_${type};
INLINE void move_strip_${type}(${type} *strip, global ${type} *first, int length, int singles, bool stores) {
  UNROLLED(at, LONGEST_STRIP) {
    const int in_vector = (at - singles) % ${width};
    const bool is_single = at < singles || at - in_vector + ${width} > length;
    if (at < length && is_single && stores)
      first[at] = strip[at];
    else if (at < length && is_single)
      strip[at] = first[at];
    else if (!is_single && in_vector == 0 && stores)
      *(global vector_of_${type} *)(first + at) = vload${width}(0, strip + at);
    else if (!is_single && in_vector == 0)
      vstore${width}(*(global vector_of_${type} *)(first + at), 0, strip + at);
  }
}

//@ end
