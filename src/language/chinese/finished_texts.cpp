// Texts that are translated after they have been written in English. The first format that matches is used, so the
// more particular ones come first.

#include "language/translation.hpp"

namespace orienteer::chinese {

std::span<const Translation> finished_texts() {
  static constexpr Translation all[] = {
      // The parser's errors.
      {"A subcommand is required", "需要给出命令"},
      {"{} is required", "缺少 {}"},
      {"The following argument was not expected: {}", "多余的参数或未知选项：{}"},
      {"The following arguments were not expected: {}", "多余的参数或未知选项：{}"},
      {"{}: {} required {} missing", "{0}：缺少 {1} 个值（{2}）"},
      {"{}: At least {} required but received {}", "{}：至少需要 {} 个值，但只给了 {} 个"},
      {"{}: At Most {} required but received {}", "{}：最多只能给 {} 个值，但给了 {} 个"},
      {"Could not convert: {} = {}", "{} 不能取值 {}"},
      // The C library's causes.
      {"No such file or directory", "没有这个文件或目录"},
      {"Permission denied", "权限不够"},
      {"Operation not permitted", "不允许这项操作"},
      {"Is a directory", "它是一个目录"},
      {"Not a directory", "路径中有一部分不是目录"},
      {"File exists", "文件已存在"},
      {"File name too long", "文件名太长"},
      {"File too large", "文件太大"},
      {"No space left on device", "磁盘空间不足"},
      {"Disk quota exceeded", "超出磁盘配额"},
      {"Read-only file system", "文件系统是只读的"},
      {"Input/output error", "输入输出错误"},
      {"Bad file descriptor", "文件描述符无效"},
      {"Broken pipe", "管道已断开"},
      // What is derived from a problem file.
      {"states of 1 bit", "每个状态占 1 位"},
      {"states of {} bits", "每个状态占 {} 位"},
      {"operators split into {} cases", "算符拆分为 {} 种情形"},
      {"pattern databases of {} tokens, in {} KiB", "含 {} 个棋子的模式数据库，共 {} KiB"},
      {"pattern databases of {} variables, in {} KiB", "含 {} 个变量的模式数据库，共 {} KiB"},
      {"{} redundant sequences of operators", "{} 个冗余的算符序列"},
      {"a vector kernel", "向量化内核"},
      {"a dense index of {} states", "{} 个状态的稠密索引"},
      // The subproblems of the Towers of Hanoi.
      {"nothing to move", "无需移动"},
      {"disc {} from {} to any goal", "把圆盘 {} 从 {} 移到任一目标"},
      {"discs {} from {} to any goal", "把圆盘 {} 从 {} 移到任一目标"},
      {"disc {} from {} to {}", "把圆盘 {} 从 {} 移到 {}"},
      {"discs {} from {} to {}", "把圆盘 {} 从 {} 移到 {}"},
      {"disc {}: {}", "圆盘 {}：{}"},
      {"discs {}: {}", "圆盘 {}：{}"},
      // The built-in problems' operators and states, in a trace.
      {"Left", "向左"},
      {"Right", "向右"},
      {"Up", "向上"},
      {"Down", "向下"},
      {"Suck", "吸尘"},
      {"start", "初始状态"},
      // What the cleaning robot sees.
      {"{}:dirty", "{}:有灰尘"},
      {"{}:clean", "{}:干净"},
  };
  return all;
}

}  // namespace orienteer::chinese
