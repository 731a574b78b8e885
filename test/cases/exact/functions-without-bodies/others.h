struct Ordered {
  explicit Ordered(int start);
  int value;
};

struct Counted {
  Counted();
  int number;
};

int through_helper(int value);
int plain(int value);
