// Makes the site's snippets run. This file, needs.js and bundle.js are for the build; the folder
// `page` is what a page loads, and `program` is what runs a reader's code.
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { Comment, Converter, JSX, PageEvent, RendererEvent } from 'typedoc';
import { fileOf } from '../guides.js';
import { readBlocks } from './blocks.js';
import { bundle } from './bundle.js';
import { needsOf } from './needs.js';

const h = JSX.createElement;

/** Gives each program its buttons, and each excerpt a link to its file. */
export function addRun(app) {
  const { converter, renderer, options } = app;
  const packages = new Set();
  let page, examples, count;

  // After the README has been read, and before the linked files get their pages.
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => linkExcerpts(project), -900);
  renderer.on(PageEvent.BEGIN, (begun) => ([page, count] = [begun, 0]));
  renderer.on(RendererEvent.BEGIN, ({ project, outputDirectory }) => {
    examples = examplesIn(project);
    const folder = path.join(outputDirectory, 'assets/run');
    renderer.postRenderAsyncJobs.push(() => bundle(folder, [...packages]));
  });
  renderer.hooks.on('head.end', (context) =>
    h(
      JSX.Fragment,
      null,
      h('link', { rel: 'stylesheet', href: context.relativeURL('assets/run/run.css', true) }),
      h('script', { defer: true, src: context.relativeURL('assets/run/page.js', true) }),
    ),
  );

  /** Notes on each block's token how it is to be framed. */
  function snippets({ tokens }) {
    const { model, project, url } = page;
    const isProse = model.isDocument() ? fileOf(model).endsWith('.md') : url === 'index.html';
    const blocks = readBlocks(tokens).filter(
      ({ code }) =>
        isProse || (!model.isDocument() && examples.some((each) => each.includes(code))),
    );
    for (const block of blocks) {
      if (block.from) {
        const { target } = project.files.registerAbsolute(path.resolve(block.from));
        const file = project.files.resolve(target, project);
        if (typeof file !== 'object') app.logger.error(`${block.from} has no page to link to.`);
        else block.token.meta = { frame: excerpt(block, renderer.router.relativeUrl(model, file)) };
        continue;
      }
      block.id = `snippet-${++count}`;
      const needs = needsOf(block, blocks);
      if (!needs.need) for (const name of needs.packages) packages.add(name);
      block.token.meta = { frame: program(block, needs) };
    }
  }

  const extend = () => {
    const others = options.getValue('markdownItLoader');
    options.setValue('markdownItLoader', (parser) => {
      others(parser);
      parser.core.ruler.push('snippets', snippets);
      const { fence } = parser.renderer.rules;
      parser.renderer.rules.fence = (tokens, index, ...rest) => {
        const html = fence(tokens, index, ...rest);
        const frame = tokens[index].meta?.frame;
        return frame ? `${JSX.renderElement(frame(html))}\n` : html;
      };
    });
  };
  app.on('bootstrapEnd', extend, -100);
}

/** The text of every `@example`. Other blocks in doc comments need not be whole programs. */
const examplesIn = (project) =>
  Object.values(project.reflections)
    .flatMap(({ comment }) => comment?.getTags('@example') ?? [])
    .map(({ content }) => Comment.combineDisplayParts(content));

/** Counts the file of each excerpt as linked to, which gives it a page. */
function linkExcerpts(project) {
  const markdown = new MarkdownIt({ html: true });
  for (const parts of [project.readme, ...project.documents.map(({ content }) => content)]) {
    const tokens = markdown.parse(Comment.combineDisplayParts(parts), {});
    for (const { from } of readBlocks(tokens))
      if (from) project.files.registerAbsolute(path.resolve(from));
  }
}

const excerpt =
  ({ from }, href) =>
  (html) =>
    h(
      'div',
      { class: 'excerpt-of-file' },
      h(JSX.Raw, { html }),
      h('p', { class: 'snippet-note' }, 'An excerpt from ', h('a', { href }, from)),
    );

const program =
  (block, { need, files }) =>
  (html) => {
    const button = (action, label) => h('button', { type: 'button', 'data-action': action }, label);
    const link = ({ id }, label) => h('a', { href: `#${id}` }, label);
    const note = (...words) => h('span', { class: 'snippet-note' }, ...words);
    return h(
      'div',
      {
        class: 'snippet',
        id: block.id,
        'data-code': block.code,
        'data-extension': block.extension,
        'data-name': block.name,
        'data-previous': block.previous?.id,
        'data-files': files.map(({ id }) => id).join(' ') || undefined,
      },
      // TypeDoc's own Copy button knows nothing of earlier parts or of edits.
      h(JSX.Raw, { html: html.replace(/<button\b[^<]*<\/button>(?=<\/pre>)/, '') }),
      h(
        'div',
        { class: 'snippet-bar' },
        need ? [] : [button('run', 'Run'), button('edit', 'Edit')],
        button('copy', 'Copy'),
        need ? note(`Needs ${need}, so it does not run here`) : [],
        !need && block.previous ? note('Continues ', link(block.previous, 'an earlier block')) : [],
        h('span', { class: 'snippet-status', role: 'status' }),
      ),
    );
  };
