sources += files(
  'label.c',
  'model.c',
)

subdir('listed')
subdir('symbolic')
