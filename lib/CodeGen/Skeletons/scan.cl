// `count` finds what each group's block adds, and `run` then goes through its block in tiles.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  local scanned_t tile[GROUP * SPAN];
  const block_t block = own_block(PASS);
  scanned_t before = before_block(PASS, work, SUMS);
  for (counter_t first = block.begin; first < block.end; first += TILE) {
    const scanned_t total = scan_tile(CONTEXT, first, block.end, tile, SUMS);
    run_tile(CONTEXT, first, block.end, tile, before);
    before = joined(PASS, before, total);
  }
  set_scanned(s, get_local_id(0) == 0 ? BLOCK_TOTALS[get_group_id(0)] : nothing(PASS));
  END_RUN;
}
