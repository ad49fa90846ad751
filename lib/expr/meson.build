sources += files(
  'handle.c',
  'scope.c',
  'sort.c',
  'store.c',
)
