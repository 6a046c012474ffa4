import { DefaultTheme, DefaultThemeRenderContext, JSX, ReflectionKind } from 'typedoc';
import { addressOf, games } from './games.js';
import { fileOf } from './guides.js';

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

    /** The tree that the browser draws under "API". */
    buildNavigation(project) {
      return super.buildNavigation(project).filter(({ kind }) => kind === ReflectionKind.Module);
    }
  };
}

function sidebar(context, { project, url }, contents) {
  const link = (label, address) => {
    const current = address === url ? { class: 'current', 'aria-current': 'page' } : {};
    return h('a', { href: context.relativeURL(address), ...current }, label);
  };
  const list = (links) => h('ul', null, ...links.map((each) => h('li', null, each)));
  const group = (title, body) => h('section', null, h('h3', null, title), body);
  const guideLink = ({ label, file }) => {
    const guide = project.documents.find((each) => fileOf(each) === file);
    return link(label, context.router.getFullUrl(guide));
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
      h('ul', { class: 'tsd-small-nested-navigation', id: 'tsd-nav-container' }),
    ),
    group('Play', list(games.map((game) => link(game.label, addressOf(game))))),
    ...rest,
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
    ...module.categories.map(category),
  ];
  return h(
    'div',
    { class: 'tsd-panel tsd-typography' },
    h('h1', null, 'API'),
    ...project.getChildrenByKind(ReflectionKind.Module).flatMap(entryPoint),
  );
}
