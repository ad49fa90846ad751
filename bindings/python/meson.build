python = import('python').find_installation(pure: false)

wrappers = custom_target(
  input: ['native/wrap.py', 'gmc/_native.pyi'],
  output: 'wrappers.c',
  command: [python, '@INPUT@', meson.project_source_root() / 'include/gmc', '@OUTPUT@'],
  # So that it runs again when a header has changed.
  depends: internals,
)

python.extension_module(
  '_native',
  wrappers,
  'native/call.c',
  'native/callbacks.c',
  'native/handle.c',
  'native/indices.c',
  'native/module.c',
  'native/options.c',
  include_directories: ['native', public_headers],
  # Whole, so that a function of ours with the name of one of the library's is an error.
  link_whole: internals,
  dependencies: [python.dependency(), libraries],
  # Keeps this copy of the library apart from any other in the process.
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'native/exports.map',
  install: true,
  subdir: 'gmc',
)

python.install_sources(
  'gmc/__init__.py',
  'gmc/_listing.py',
  'gmc/_native.pyi',
  'gmc/context.py',
  'gmc/errors.py',
  'gmc/explanation.py',
  'gmc/expr.py',
  'gmc/logic.py',
  'gmc/model.py',
  'gmc/picture.py',
  'gmc/py.typed',
  'gmc/result.py',
  'gmc/rules.py',
  'gmc/search.py',
  'gmc/states.py',
  'gmc/symbolic.py',
  notices,
  subdir: 'gmc',
)
