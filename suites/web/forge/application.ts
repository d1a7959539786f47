import { application } from "../kit/application.ts";
import { resource } from "../kit/resource.ts";
import { incidental, records } from "./changes.ts";
import { profilePage, tokens } from "./pages/account.ts";
import { adminPages } from "./pages/admin.ts";
import { releases, variables, webhooks } from "./pages/delivery.ts";
import { homePage } from "./pages/home.ts";
import { issues, labels, milestones } from "./pages/planning.ts";
import { members, projects } from "./pages/projects.ts";
import { ADMINS, DEVELOPERS, MAINTAINERS } from "./pages/records.ts";
import { branches, fileBrowser, files } from "./pages/repository.ts";
import { diffPage, requests } from "./pages/requests.ts";

const extra = `
body > header { flex-wrap: wrap; gap: 4px 14px } .brand { flex: 1 } body > header nav { order: 1; flex: 0 0 100%; flex-wrap: wrap; margin-left: -10px }
.tabs { display: flex; gap: 18px; margin: 0 0 14px } .tiles p { margin: 0 } td { font-size: 13px }
.tree { list-style: none; margin-top: 0 } .tree li { padding: 5px 0; font-family: monospace }
.added, .removed { padding: 2px 8px } .added { background: #dcfae6 } .removed { background: #fee4e2 }
main:has(.source) dd:last-of-type { grid-column: 1 / -1; padding: 12px; font-family: monospace; background: #f5f6f8; border-radius: 6px }
#content { min-height: 180px; font-family: monospace }`;

export const forge = application({
  origin: "http://forge.test",
  name: "Keel Forge",
  theme: { accent: "#6b3fc9", bar: "#2a2140", barText: "#e9e2fa", navigation: "top", extra },
  tables: records.tables,
  incidental,
  names: `Noor Haddad Felix Brandt Odile Marchand Kenji Sato Priya Raman Tomas Novak Greta Lindholm Wale Ogunbiyi Sunniva
    Hugo Ferreira Leila Amari cormorant guillemot razorbill fulmar gannet shearwater`,
  navigation: [
    { label: "Projects", path: "/projects" },
    { label: "Issues", path: "/issues" },
    { label: "Merge requests", path: "/merge-requests" },
    { label: "Files", path: "/files" },
    { label: "Branches", path: "/branches" },
    { label: "Labels", path: "/labels" },
    { label: "Milestones", path: "/milestones" },
    { label: "Releases", path: "/releases" },
    { label: "Members", path: "/members" },
    { label: "CI variables", path: "/variables", roles: MAINTAINERS },
    { label: "Webhooks", path: "/webhooks", roles: MAINTAINERS },
    { label: "Tokens", path: "/tokens", roles: DEVELOPERS },
    { label: "Profile", path: "/profile" },
    { label: "Admin", path: "/admin", roles: ADMINS },
  ],
  routes(router) {
    for (const add of [homePage, fileBrowser, diffPage, profilePage, adminPages]) add(router);
    for (const kind of [
      projects,
      members,
      issues,
      labels,
      milestones,
      requests,
      branches,
      files,
      releases,
      variables,
      webhooks,
      tokens,
    ])
      resource(router, kind);
  },
});
