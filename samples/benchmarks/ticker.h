// A clock that can be read without making Tornado wait for queued work, which it does before every
// call of a real clock, call into another file, and volatile or atomic access.
#ifndef BENCHMARKS_TICKER_H
#define BENCHMARKS_TICKER_H

// Between the two calls, a thread spins on storing `seconds_now()` here. Reading it is a data race
// on purpose: an aligned double does not tear, and a launch between two reads keeps them apart.
extern double ticker_seconds;

void ticker_start(void);
void ticker_stop(void);

#endif
