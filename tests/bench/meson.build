executable('measure', 'measure.c')
executable('generate', 'generate.c')
