project(
  'libgmc',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  # Meson 1.0 knows C23 by its working name.
  default_options: ['c_std=c2x', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
least_version = {'gcc': '16', 'clang': '22'}.get(cc.get_id(), '')
if least_version == '' or cc.version().version_compare('<' + least_version)
  error('libgmc is written in C23 and needs GCC 16 or Clang 22, not', cc.get_id(), cc.version())
endif

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    # A call's variables are never read after an error has jumped back to it.
    '-Wno-clobbered',
  ),
  language: 'c',
)

public_headers = include_directories('include')
for_wheel = get_option('wheel')

subdir('lib')
if for_wheel
  subdir('bindings/python')
  subdir_done()
endif

subdir('bindings/cpp')
if not meson.is_subproject()
  subdir('examples')
  if get_option('tests').allowed()
    subdir('tests')
  endif
endif
