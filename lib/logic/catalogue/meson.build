catalogue_tables = files(
  'ctl.logic',
  'ltl.logic',
)
