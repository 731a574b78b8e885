#include "OpenClTasks/TaskSite.h"

#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

struct TaskSites final : Attachment {
  std::map<TaskSite::Key, TaskSite> byKey;
};

} // namespace

TaskSite &siteOfTask(Workspace &workspace, const TaskSite::Key &key, const std::string &name,
                     const Scope *scope) {
  auto &sites = workspace.attachmentTo<TaskSites>(scope).byKey;
  if (auto known = sites.find(key); known != sites.end()) {
    if (!scope || known->second.version == scope->version)
      return known->second;
    sites.erase(known);
  }
  const Scope own = scope ? *scope : Scope();
  TaskSite &site = sites[key];
  site.version = own.version;
  site.properties = propertiesFor({own.schedule, own.task, name}, own.properties);
  site.account = {settings().profile.empty() ? nullptr : &profileLoop(name, "", key.file, key.line),
                  own.profile};
  return site;
}

} // namespace tornado::runtime
