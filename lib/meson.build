private_headers = include_directories('.')
libraries = [
  dependency('libtommath'),
  dependency('libutf8proc'),
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
  dependency('threads'),
  dependency('yajl'),
  dependency('zlib'),
  cc.find_library('m', required: false),
]

# A folder uses only those above it.
sources = []
subdir('base')
subdir('expr')
subdir('logic')
subdir('model')
subdir('formats')
subdir('eval')
subdir('bdd')
subdir('explicit')
subdir('check')
subdir('explore')
subdir('draw')

internals = static_library(
  'gmc-internals',
  sources,
  private_buddy,
  c_args: '-DGMC_VERSION="@0@"'.format(meson.project_version()),
  include_directories: [public_headers, private_headers],
  dependencies: libraries,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

version_script = files('libgmc.map')
libgmc = shared_library(
  'gmc',
  link_whole: internals,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'libgmc.map',
  link_depends: version_script,
  dependencies: libraries,
  version: meson.project_version(),
  install: true,
)

# One object with only gmc_ symbols, so that no name of ours or BuDDy's meets one of the host's.
sealed_object = custom_target(
  input: internals,
  output: 'gmc.o',
  command: [find_program('seal-archive'), ld, objcopy, '@INPUT@', '@OUTPUT@'],
)
libgmc_static = static_library('gmc', sealed_object, install: true)

import('pkgconfig').generate(
  libgmc,
  name: 'gmc',
  description: 'One model checker for every modal logic',
)

gmc_dep = declare_dependency(link_with: libgmc, include_directories: public_headers)
meson.override_dependency('gmc', gmc_dep)

internals_dep = declare_dependency(
  link_with: internals,
  include_directories: [public_headers, private_headers],
  dependencies: libraries,
)
