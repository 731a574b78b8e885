// `count` finds what each block adds. A group is one work-item.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const block_t block = own_block(PASS);
  set_scanned(s, before_block(PASS, work, SUMS));
  for (counter_t at = block.begin; at < block.end; ++at)
    iteration(CONTEXT, &at);
  set_scanned(s, BLOCK_TOTALS[get_group_id(0)]);
  END_RUN;
}
