// Groups take the tiles in order, so a group waits only for others that are running. A link of the
// chain has a tile for each work-item. Its last tile publishes the total of all tiles so far, and
// the others their own, so the order of the additions is the same in each run.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  local scanned_t tile[GROUP * SPAN];
  local uint ticket;
  global ulong *published = (global ulong *)(work + TOTALS) + 1;
  const int self = get_local_id(0);
  const long tiles = (COUNT(0) - 1) / TILE + 1;
  scanned_t whole = nothing(PASS);
  for (long number; (number = take_ticket((global uint *)(work + TOTALS), &ticket)) < tiles;) {
    ask_ahead(CONTEXT, number);
    const scanned_t total = scan_tile(CONTEXT, number * TILE, COUNT(0), tile, SUMS);
    const int place = number & (GROUP - 1);
    if (self == 0 && place < GROUP - 1)
      publish(published, number, total);
    const long other = number - place - 1 + self;
    scanned_t earlier = other >= 0 && other < number ? awaited(published, other) : nothing(PASS);
    const scanned_t before = scan_group(PASS, &earlier, SUMS);
    if (self == 0 && place == GROUP - 1)
      publish(published, number, joined(PASS, before, total));
    if (self == 0 && number == tiles - 1)
      whole = joined(PASS, before, total);
    run_tile(CONTEXT, number * TILE, COUNT(0), tile, joined(PASS, first_scanned(PASS), before));
  }
  set_scanned(s, whole);
  END_RUN;
}
