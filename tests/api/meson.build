test('api',
  executable('test-api', 'api_test.c', dependencies: [tokin_dep, check_dep]),
  kwargs: test_defaults,
  suite: 'threaded',
)

api_wrapped = []
foreach name : 'malloc calloc realloc free mmap64 munmap iconv_open iconv_close'.split()
  api_wrapped += '-Wl,--wrap=' + name
endforeach
if host_machine.system() == 'linux'
  test('api-memory',
    executable('test-api-memory', 'memory_test.c',
      dependencies: [tokin_dep, check_dep],
      link_args: api_wrapped,
    ),
    kwargs: test_defaults,
  )
endif

# A sanitised library can be used only by a sanitised program.
if get_option('b_sanitize') == 'none'
  test('api-installed', find_program('installed_test.sh'), kwargs: test_defaults)
  test('python', find_program('../python/python_test.sh'), kwargs: test_defaults)
endif
