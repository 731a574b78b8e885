kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const tile_t tile = own_tile(PASS);
  counter_t at[2];
  for (at[0] = tile.top; at[0] < tile.top + tile.height; ++at[0])
    for (at[1] = tile.left; at[1] < tile.left + tile.width; ++at[1])
      TAKE_ITERATION(at);
  END_LAUNCH;
}
