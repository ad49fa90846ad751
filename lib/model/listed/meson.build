sources += files(
  'adjacency.c',
  'builder.c',
  'elements.c',
  'finish.c',
  'inspect.c',
  'reverse.c',
  'sort.c',
)
