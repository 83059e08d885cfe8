# The aivsim program: the command line and the reports, over the engine. It exports the library's
# public functions, for the kernels that it loads.

aivsim_sources(host_sources host/cli host/report)
add_library(aivsim_host OBJECT ${host_sources})
aivsim_configure(aivsim_host)
aivsim_embed(aivsim_host template_kernel examples/template/my_kernel.c)
aivsim_embed(aivsim_host template_cases examples/template/my_kernel.yaml)
aivsim_embed_folder(aivsim_host template_files host/cli/templates.h examples/template
                    *.cpp *.h cases.yaml golden.py)
aivsim_embed(aivsim_host html_style host/report/html/style.css)
target_link_libraries(aivsim_host PRIVATE aivsim_engine)

add_executable(aivsim_program host/main.c $<TARGET_OBJECTS:aivsim_host> ${AIVSIM_LIBRARY_OBJECTS})
add_executable(aivsim::program ALIAS aivsim_program)
aivsim_configure(aivsim_program)
target_link_libraries(aivsim_program PRIVATE aivsim_engine)
set_target_properties(aivsim_program PROPERTIES OUTPUT_NAME aivsim EXPORT_NAME program
                      ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The program finds the headers for users' kernels beside its own folder, installed or not.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
