sources += files(
  'adjacency.c',
  'builder.c',
  'elements.c',
  'finish.c',
  'inspect.c',
  'sort.c',
)
