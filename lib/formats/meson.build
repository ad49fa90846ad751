subdir('smcdel')
subdir('smv')
