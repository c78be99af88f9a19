find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(ASC_GXX g++ REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
