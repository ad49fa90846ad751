sources += files(
  'algebra.c',
  'check.c',
  'conditions.c',
  'evaluate.c',
  'iterator.c',
  'set.c',
)

subdir('temporal')
