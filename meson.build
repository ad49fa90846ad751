project(
  'libgmc',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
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
