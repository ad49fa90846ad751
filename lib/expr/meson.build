sources += files(
  'draft.c',
  'handle.c',
  'inclusion.c',
  'labels.c',
  'print.c',
  'relations.c',
  'scope.c',
  'sets.c',
  'simplify.c',
  'sort.c',
  'store.c',
)
