add_library(tornado-report STATIC
  Markup.cpp Page.cpp ProfileReader.cpp Report.cpp Timeline.cpp Trace.cpp)
foreach(part IN ITEMS Page.css Timeline.html Timeline.js)
  tornado_embed_text(tornado-report ${part})
endforeach()
target_link_libraries(tornado-report PRIVATE
  tornado-driver tornado-devices nlohmann_json::nlohmann_json)
