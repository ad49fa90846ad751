install_headers('gmc/arguments.hpp', 'gmc/gmc.hpp', 'gmc/handle.hpp', subdir: 'gmc')
