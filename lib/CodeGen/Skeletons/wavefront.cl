// A group goes through the anti-diagonals of its tile in turn.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const tile_t tile = own_tile(PASS);
  for (int step = 0; tile.height && step < tile.height + tile.width - 1; ++step) {
    for (int row = get_local_id(0); row < tile.height; row += get_local_size(0))
      if (step >= row && step - row < tile.width) {
        const counter_t at[] = {tile.top + row, tile.left + step - row};
        TAKE_ITERATION(at);
      }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  END_LAUNCH;
}
