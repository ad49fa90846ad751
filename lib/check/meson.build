subdir('temporal')
