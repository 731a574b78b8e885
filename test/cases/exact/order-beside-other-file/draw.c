double draw(unsigned long *seed) {
  *seed = *seed * 2862933555777941757UL + 3;
  return (double)(*seed >> 40);
}
