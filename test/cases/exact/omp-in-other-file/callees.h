int with_private_copy(int i);
int with_threads_scratch(int i);
void add_in_turn(int *sum, int value);
void step_once(int *counter);
int with_own_team(void);
