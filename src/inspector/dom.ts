// Panels describe their elements as data, and `patch` changes the page only where it differs.
// Elements therefore outlive a redraw, and keep their focus, selection and scroll.
// Strings only ever become text nodes and attribute values, so nothing of a game's is read as HTML.

type Handler = (event: Event) => void;

/** Attributes, handlers such as `onclick`, and a `key` that tells an element from its siblings. */
export type Props = Record<string, string | number | boolean | Handler | undefined>;

export interface Tag {
  name: string;
  props: Props;
  children: (Tag | string)[];
}

export type Child = Tag | string | number | false | undefined | readonly Child[];

export function h(name: string, props: Props, ...children: Child[]): Tag {
  return { name, props, children: flatten(children, []) };
}

function flatten(child: Child, into: Tag['children']): Tag['children'] {
  if (Array.isArray(child)) for (const each of child as Child[]) flatten(each, into);
  else if (typeof child === 'object') into.push(child as Tag);
  else if (child !== false && child !== undefined) into.push(String(child));
  return into;
}

/** A node of the page, with what it was last drawn from. */
export interface Drawn {
  node: Element | Text;
  props: Props;
  children: Map<string, Drawn>;
}

export const drawnAs = (node: Element | Text): Drawn => ({ node, props: {}, children: new Map() });

export function patch(drawn: Drawn, tag: Tag | string): void {
  if (typeof tag === 'string') {
    if (drawn.node.nodeValue !== tag) drawn.node.nodeValue = tag;
    return;
  }
  const element = drawn.node as HTMLInputElement;
  const { key: _, value, checked, ...props } = tag.props;
  for (const name of Object.keys({ ...drawn.props, ...props })) {
    const given = props[name];
    if (given === drawn.props[name]) continue;
    if (name.startsWith('on')) Reflect.set(element, name, given ?? null);
    else if (given === undefined || given === false) element.removeAttribute(name);
    else element.setAttribute(name, given === true ? '' : String(given));
  }
  drawn.props = props;
  patchChildren(drawn, tag.children);
  // Last, since a select needs its options and a range its bounds.
  if (value !== undefined && element.value !== String(value)) element.value = String(value);
  if (checked !== undefined) element.checked = !!checked;
}

function patchChildren(parent: Drawn, tags: Tag['children']): void {
  const { node, children: old } = parent;
  const document = node.ownerDocument;
  const counts = new Map<string, number>();
  parent.children = new Map();
  for (const tag of tags) {
    const kind = typeof tag === 'string' ? '' : `${tag.name} ${String(tag.props.key ?? '')}`;
    const count = counts.get(kind) ?? 0;
    counts.set(kind, count + 1);
    const key = `${count} ${kind}`;
    const child =
      old.get(key) ??
      drawnAs(
        typeof tag === 'string' ? document.createTextNode('') : document.createElement(tag.name),
      );
    old.delete(key);
    parent.children.set(key, child);
    patch(child, tag);
  }
  for (const gone of old.values()) gone.node.remove();
  let next = node.firstChild;
  for (const child of parent.children.values()) {
    if (child.node === next) next = next.nextSibling;
    else node.insertBefore(child.node, next);
  }
}
