sources += files('attractor.c', 'components.c', 'engine.c', 'game.c', 'image.c', 'join.c',
                 'local.c', 'related.c', 'rows.c', 'scan.c', 'sweep.c', 'watch.c', 'zielonka.c', )
