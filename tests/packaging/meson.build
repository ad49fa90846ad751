# The checks of the installed library run from bindings/test.
test('guard', executable('guard_test', 'guard_test.c', dependencies: test_dep), suite: 'packaging')
