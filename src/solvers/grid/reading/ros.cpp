#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <vector>

#include "input/image.hpp"
#include "input/table.hpp"
#include "input/text_file.hpp"
#include "solvers/grid/reading/formats.hpp"

namespace orienteer::grid {

RosDescription describe_ros(const std::string& text, const std::string& source) {
  try {
    std::string lines;  // YAML allows neither a lone CR nor a no-break space.
    for (std::string_view rest = text; !rest.empty(); lines += '\n') {
      std::string line(input::take_line(rest));
      if (const std::size_t at = line.find(":\u00A0"); at != std::string::npos) line[at + 1] = line[at + 2] = ' ';
      lines += line;
    }
    const YAML::Node document = YAML::Load(lines);
    const auto field = [&](const char* name) {
      if (!document[name]) throw InputError(fmt::format("{}: the field '{}' is missing", source, name));
      return document[name];
    };
    const auto origin = field("origin").as<std::vector<double>>();
    if (origin.size() != 3) input::fail_at(source, field("origin").Mark().line + 1, "the origin must be [x, y, yaw]");
    const auto mode = document["mode"].as<std::string>("trinary");
    if (!input::has_word(mode, {"trinary", "scale", "raw"}))
      input::fail_at(source, field("mode").Mark().line + 1, "the mode must be trinary, scale or raw");
    const YAML::Node negate = document["negate"];
    return {.image = field("image").as<std::string>(),
            .frame = {field("resolution").as<double>(), {origin[0], origin[1]}, origin[2]},
            .occupied = field("occupied_thresh").as<double>(),
            .free = field("free_thresh").as<double>(),
            .negate = negate && (negate.as<int>(-1) == -1 ? negate.as<bool>() : negate.as<int>() != 0),
            .is_raw = input::has_word(mode, {"raw"})};
  } catch (const YAML::Exception& error) {
    input::fail_at(source, error.mark.line + 1,
                   "this is not what a ROS map's YAML has here (" + input::printable(error.msg) + ")");
  }
}

bool is_ros(std::string_view text) {
  constexpr std::size_t longest = 65536;
  return text.size() <= longest && text.find(':') != std::string_view::npos &&
         input::has_word(text, {"image", "resolution"}) && input::has_word(text, {"origin", "thresh"});
}

MapFile parse_ros(const std::string& text, const std::string& path, bool unknown_is_free) {
  const RosDescription description = describe_ros(text, input::name_of(path));
  if (!(description.free >= 0 && description.free <= description.occupied && description.occupied <= 1)) {
    throw InputError(input::name_of(path) + ": the thresholds must be from 0 to 1, with free_thresh the lower");
  }
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const std::string image_path = ((folder.empty() ? "." : folder) / description.image).string();
  const input::Image image = input::read_image(image_path, check_size);

  std::vector<std::uint8_t> is_open(image.white + 2, unknown_is_free ? 1 : 0);  // By shade; the last is transparent.
  for (std::uint32_t shade = 0; shade <= image.white; ++shade) {
    const double brightness = static_cast<double>(shade) / image.white;
    const double occupancy = description.is_raw ? brightness * 2.55 : description.negate ? brightness : 1 - brightness;
    if (occupancy <= description.free) is_open[shade] = 1;
    if (occupancy >= description.occupied && occupancy < 1.001) is_open[shade] = 0;
  }
  std::vector<std::uint8_t> open(image.shades.size());
  for (std::size_t at = 0; at < open.size(); ++at) open[at] = is_open[image.shades[at]];
  Map map(image.width, image.height, open);
  try {
    map.set_frame(description.frame);
  } catch (const InputError& error) {
    throw InputError(input::name_of(path) + ": " + error.what());
  }
  return {.map = std::move(map), .image = image_path};
}

}  // namespace orienteer::grid
