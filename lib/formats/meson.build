sources += files(
  'aut.c',
  'aut_labels.c',
  'aut_scan.c',
  'aut_syntax.c',
  'files.c',
  'json.c',
  'json_read.c',
  'json_write.c',
  'load.c',
  'output.c',
  'window.c',
)

subdir('smcdel')
subdir('smv')
