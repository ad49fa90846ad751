has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach target : ['table', 'formula', 'mcf', 'aut', 'json', 'smv', 'smcdel']
  arguments = ['-DTARGET="@0@"'.format(target), '-DSAMPLES="@0@"'.format(meson.current_source_dir() / 'samples')]
  if has_libfuzzer
    executable(target, 'fuzz.c', c_args: arguments, link_args: '-fsanitize=fuzzer', dependencies: internals_dep)
  else
    test(
      target,
      executable(target, 'fuzz.c', 'replay.c', c_args: arguments, dependencies: gmc_dep),
      suite: 'fuzz',
    )
  endif
endforeach
