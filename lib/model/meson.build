subdir('listed')
subdir('symbolic')
