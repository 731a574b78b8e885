#include "streams.h"

static int positions[STREAMS];

int advance(int stream) { return positions[stream] += stream + 1; }
int step(const struct cursor *cursor) { return ++*cursor->place; }
int peek(const struct cursor *cursor) { return *cursor->place; }
