private_headers = include_directories('.')

yajl = dependency('yajl')
static_yajl = cc.find_library('yajl_s', required: false)
if for_wheel and static_yajl.found()
  yajl = [yajl.partial_dependency(compile_args: true, includes: true), static_yajl]
endif

# A wheel carries these inside it, so that it needs only the C library and zlib.
libraries = [
  dependency('libtommath', static: for_wheel),
  dependency('libutf8proc', static: for_wheel),
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
  dependency('threads'),
  yajl,
  dependency('zlib'),
  cc.find_library('m', required: false),
]

# A folder uses only those above it.
sources = []
subdir('base')
subdir('expr')
subdir('logic')
subdir('model')
subdir('eval')
subdir('bdd')
subdir('explicit')
subdir('check')
subdir('formats')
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

internals_dep = declare_dependency(
  link_with: internals,
  include_directories: [public_headers, private_headers],
  dependencies: libraries,
)

notices = files('../COPYING', 'NOTICES')
if for_wheel
  subdir_done()
endif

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
  libraries_private: libraries,
  description: 'One model checker for every modal logic',
)

# CMake's find_package() reads this. A libdir inside the prefix lets the installation be moved.
cps_dir = get_option('libdir') / 'cps/gmc'
is_movable = not cps_dir.startswith('/')
configure_file(
  input: 'gmc.cps.in',
  output: 'gmc.cps',
  configuration: {
    'VERSION': meson.project_version(),
    'MAJOR': meson.project_version().split('.')[0],
    'PLACE_KEY': is_movable ? 'cps_path' : 'prefix',
    'PLACE': is_movable ? '@prefix@' / cps_dir : get_option('prefix'),
    'LIB_DIR': '@prefix@' / get_option('libdir'),
    'INCLUDE_DIR': '@prefix@' / get_option('includedir'),
  },
  install_dir: cps_dir,
)

install_subdir('../include/gmc', install_dir: get_option('includedir'))
install_data(notices, install_dir: get_option('datadir') / 'doc/libgmc')

cpp_header = include_directories('../bindings/cpp')
gmc_dep = declare_dependency(link_with: libgmc, include_directories: [public_headers, cpp_header])
meson.override_dependency('gmc', gmc_dep)
