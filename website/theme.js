import { DefaultTheme, DefaultThemeRenderContext, JSX, ReflectionKind } from 'typedoc';
import { addressOf, games } from './games.js';
import { fileOf } from './guides.js';
import { HELPERS } from './helper-types.js';
import { tarball, version } from './tarball.js';

const h = JSX.createElement;

/** TypeDoc's theme, with the README's groups in the sidebar and the ways in on the front page. */
export function themeFor(contents) {
  class Context extends DefaultThemeRenderContext {
    #usual = { header: this.header, reflectionTemplate: this.reflectionTemplate };
    navigation = (page) => sidebar(this, page, contents);
    indexTemplate = (page) => frontPage(this, page);
    reflectionTemplate = (page) =>
      page.model.isProject() ? apiPage(this, page) : this.#usual.reflectionTemplate(page);
    // The other pages bring their own titles.
    header = (page) => (page.model.isDeclaration() ? this.#usual.header(page) : undefined);
  }
  return class extends DefaultTheme {
    ContextClass = Context;

    /** TypeDoc's tree opens at each export that is visited and stays open, which buries the guides. */
    buildNavigation() {
      return [];
    }
  };
}

function sidebar(context, { project, model, url }, contents) {
  const link = (label, address, attributes) => {
    const current = address === url ? { class: 'current', 'aria-current': 'page' } : attributes;
    return h('a', { href: context.relativeURL(address), ...current }, label);
  };
  const list = (links, attributes) =>
    h('ul', attributes, ...links.map((each) => h('li', null, each)));
  const group = (title, body) => h('section', null, h('h3', null, title), body);
  const guideLink = ({ label, file }) => {
    const guide = project.documents.find((each) => fileOf(each) === file);
    return link(label, context.router.getFullUrl(guide));
  };
  const entryPoint = (module) => {
    const label = module.name.replace(/^.*\//, '/');
    const around = module === model.parent ? { class: 'current' } : {};
    return link(label, context.router.getFullUrl(module), around);
  };
  const [start, ...rest] = contents.map(({ title, pages }) =>
    group(title, list(pages.map(guideLink))),
  );
  return h(
    'nav',
    { class: 'tsd-navigation contents', 'aria-label': 'Contents' },
    start,
    group(
      link('API', context.router.getFullUrl(project)),
      list(project.getChildrenByKind(ReflectionKind.Module).map(entryPoint), {
        class: 'entry-points',
      }),
    ),
    group('Play', list(games.map((game) => link(game.label, addressOf(game))))),
    ...rest,
    // TypeDoc's script shows the page as soon as it has filled this, and otherwise waits.
    h('ul', { id: 'tsd-nav-container', hidden: true }),
  );
}

/** The README, with links after its first paragraph that only the site can give. */
function frontPage(context, { project }) {
  const readme = context.markdown(project.readme);
  const cut = readme.indexOf('</p>') + '</p>'.length;
  const battle = project.getChildByName(['roundkeeper', 'Battle']);
  const tutorial = project.documents.find((each) => fileOf(each) === 'docs/tutorial.md');
  return h(
    'div',
    { class: 'tsd-panel tsd-typography' },
    h(JSX.Raw, { html: readme.slice(0, cut) }),
    h(
      'p',
      { class: 'ways-in' },
      ...games.map((game) => h('a', { href: addressOf(game) }, game.label)),
      h('a', { href: context.urlTo(tutorial) }, 'Tutorial'),
      h('a', { href: context.urlTo(battle) }, 'API: Battle'),
      h('a', { href: tarball, download: tarball }, `Download version ${version}`),
    ),
    h(JSX.Raw, { html: readme.slice(cut) }),
  );
}

/** Where "API" leads: each entry point, with its exports by category. */
function apiPage(context, { project }) {
  const link = (each) => h('a', { href: context.urlTo(each) }, h('code', null, each.name));
  const category = ({ title, children }) =>
    h('p', { class: 'names' }, h('b', null, title), ...children.map(link));
  const entryPoint = (module) => [
    h('h2', null, h('a', { href: context.urlTo(module) }, module.name)),
    h(JSX.Raw, { html: context.markdown(module.comment?.summary ?? []) }),
    ...module.categories.filter(({ title }) => title !== HELPERS).map(category),
  ];
  return h(
    'div',
    { class: 'tsd-panel tsd-typography' },
    h('h1', null, 'API'),
    ...project.getChildrenByKind(ReflectionKind.Module).flatMap(entryPoint),
  );
}
