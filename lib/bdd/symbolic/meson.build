sources += files(
  'arrange.c',
  'compile.c',
  'enumerate.c',
  'events.c',
  'frames.c',
  'layout.c',
  'order.c',
  'route.c',
  'schedule.c',
  'search.c',
  'space.c',
  'transition.c',
)
