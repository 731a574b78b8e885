int noise(int i) { return i * 7919 % 101; }
