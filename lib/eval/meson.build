sources += files(
  'equations.c',
  'evaluator.c',
  'fixpoint.c',
  'frontiers.c',
  'lower.c',
  'lower_names.c',
  'lower_relations.c',
  'partition.c',
)
