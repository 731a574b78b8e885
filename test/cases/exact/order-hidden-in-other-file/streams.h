enum { STREAMS = 40 };

struct cursor {
  int *place;
};

int advance(int stream);
int step(const struct cursor *cursor);
int peek(const struct cursor *cursor);
