subdir('search')
