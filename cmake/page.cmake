# Makes one page of viewer/, as a C++ string in ${PROJECT_BINARY_DIR}/generated. It needs no Node: the modules are only
# put end to end, each after those that it imports.
block()
  set(viewer ${PROJECT_SOURCE_DIR}/viewer)
  set(modules trace text camera layout tree map lists panel solution main)
  list(TRANSFORM modules REPLACE ".+" "${viewer}/\\0.js")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules} ${viewer}/page.html ${viewer}/style.css)

  set(script "")
  foreach(module IN LISTS modules)
    file(READ ${module} text)
    string(REGEX REPLACE "\n(import [^;]*;|export )" "\n" text "\n${text}")
    string(APPEND script "${text}")
  endforeach()
  file(READ ${viewer}/style.css style)
  file(READ ${viewer}/page.html page)
  string(REPLACE "/* style */" "${style}" page "${page}")
  string(REPLACE "/* script */" "${script}" page "${page}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/explain/page_template.hpp @ONLY CONTENT [[
#pragma once
namespace orienteer::explain {
inline constexpr char page_template[] = R"page(@page@)page";
}
]])
endblock()
