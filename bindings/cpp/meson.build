install_headers('gmc/gmc.hpp', 'gmc/handle.hpp', subdir: 'gmc')
