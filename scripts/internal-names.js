// Finds the property names that never leave the library, so that the build may shorten them.
// A name is shortened everywhere or nowhere, so one reason to keep it is enough.
// The exceptions are in namesakes.js.
import path from 'node:path';
import ts from 'typescript';
import { findNamesakes, mark, NAMESAKES } from './namesakes.js';

/** Under `src`: the files that declare what is saved or sent, and those whose literals check or write it. */
const FORMATS = /^(format\/(format-|current)|table\/format-|seat\/protocol)/;
const LITERALS =
  /^(format\/|order\/shapes|history\/(check-|read-)|round\/copy\/write|ecs\/read-save)/;
/** Calls that turn the keys of their first argument into text. */
const READS_KEYS = /^(Object\.(keys|entries)|JSON\.stringify|sortedText)$/;

function walk(node, visit) {
  if (visit(node) !== false) ts.forEachChild(node, (child) => walk(child, visit));
}

const isMember = (node) =>
  ts.isClassElement(node) ||
  ts.isTypeElement(node) ||
  ts.isParameterPropertyDeclaration(node, node.parent);
const memberName = (node) => (node.parent && isMember(node) ? node.name?.text : undefined);
const isHidden = (node) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/** Gathers the names and nodes within declarations and types, and within all of ours that they refer to. */
function follower(checker, isOurs, names, nodes) {
  const seen = new Set();
  const isNew = (thing) => !seen.has(thing) && seen.add(thing);

  function symbol(found) {
    const target = found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    for (const each of target.declarations ?? [])
      if (isOurs(each.getSourceFile()) && isNew(each)) walk(each, declared);
  }

  function declared(node) {
    nodes.add(node);
    // Private ones too: a short name could clash with a field of a user's subclass.
    if (memberName(node)) names.add(memberName(node));
    if (isMember(node) && isHidden(node)) {
      for (const parameter of node.parameters ?? []) {
        names.add(memberName(parameter));
        nodes.add(parameter);
      }
      return false;
    }
    if (ts.isFunctionLike(node) && checker.isImplementationOfOverload(node)) return false;
    const { parent } = node;
    if (node === parent?.body || node === parent?.initializer) {
      if (!parent.type && parent.name) type(checker.getTypeAtLocation(parent));
      return false;
    }
    if (ts.isStringLiteralLike(node)) names.add(node.text);
    const reference = node.typeName ?? node.exprName ?? node.qualifier;
    const named = ts.isExpressionWithTypeArguments(node) ? node.expression : reference;
    const found = named && checker.getSymbolAtLocation(named);
    if (found) symbol(found);
  }

  /** For a type that is inferred, and so written nowhere. */
  function type(each) {
    if (!isNew(each)) return;
    if (each.isUnionOrIntersection()) return each.types.forEach(type);
    if (!(each.flags & ts.TypeFlags.Object)) return;
    if (each.objectFlags & ts.ObjectFlags.Reference) checker.getTypeArguments(each).forEach(type);
    if (each.objectFlags & (ts.ObjectFlags.Anonymous | ts.ObjectFlags.Mapped)) {
      for (const call of each.getCallSignatures()) type(call.getReturnType());
      for (const property of each.getProperties()) {
        names.add(property.name);
        type(checker.getTypeOfSymbol(property));
      }
    } else if (each.symbol) symbol(each.symbol);
  }

  return { symbol, within: (node) => walk(node, declared) };
}

/** Whether a word names a property where it stands, and not a variable or a type. */
function isProperty(word) {
  const { parent } = word;
  if (ts.isBindingElement(parent))
    return (
      ts.isObjectBindingPattern(parent.parent) && word === (parent.propertyName ?? parent.name)
    );
  const isKey = ts.isPropertyAccessExpression(parent) || ts.isObjectLiteralElement(parent);
  return word === parent.name && (isKey || isMember(parent));
}

/**
 * The kinds of object that have a property: base classes, and plain objects as one more kind. Gives
 * nothing if it is optional, and so may be read from an object that lacks it.
 */
function kindsWith(checker, words) {
  const baseOf = (node) => {
    const clause = node.heritageClauses?.find(
      ({ token }) => token === ts.SyntaxKind.ExtendsKeyword,
    );
    const base = clause && checker.getTypeAtLocation(clause.types[0]).symbol?.valueDeclaration;
    return base && ts.isClassLike(base) ? baseOf(base) : node;
  };
  const places = words.map(({ parent }) => parent);
  if (places.some((node) => ts.isTypeElement(node) && node.questionToken)) return undefined;
  const kinds = places.flatMap((node) => {
    const owner = ts.isParameter(node) ? node.parent.parent : node.parent;
    if (ts.isObjectLiteralExpression(owner)) return 'plain';
    return isMember(node) && ts.isClassLike(owner) ? baseOf(owner) : [];
  });
  return kinds.length ? kinds : undefined;
}

/**
 * Gives the `internal` names, the most used first, and the names and strings that are `staying`.
 * `texts` are the sources to compile, by path. `entries` are the source files of the entry points.
 */
export function findInternalNames({ fileNames, options }, entries) {
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const sources = fileNames.map((name) => program.getSourceFile(name));
  const isOurs = (file) => sources.includes(file);
  const [declared, kept, strings, uses] = [new Set(), new Set(), new Set(), new Map()];
  const [outward, inTypes] = [new Set(), []];
  const keep = follower(checker, isOurs, kept, outward);

  function keepKeysOf(node) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
    for (const each of type.isUnion() ? type.types : [type])
      for (const { name } of each.getProperties()) kept.add(name);
  }

  for (const entry of entries) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(entry));
    checker.getExportsOfModule(module).forEach(keep.symbol);
  }

  for (const file of sources) {
    const name = path.posix.relative(options.rootDir, file.fileName);
    const [isFormat, hasSavedKeys] = [FORMATS.test(name), LITERALS.test(name)];
    if (isFormat) keep.within(file);
    walk(file, (node) => {
      declared.add(memberName(node));
      // Exports are not renamed, and `import * as` reads them as properties.
      if (ts.isNamespaceImport(node)) keepKeysOf(node.name);
      if (ts.isStringLiteralLike(node)) {
        if (ts.isLiteralTypeNode(node.parent)) inTypes.push(node);
        else strings.add(node.text);
      } else if (ts.isIdentifier(node) && isProperty(node)) {
        uses.set(node.text, [...(uses.get(node.text) ?? []), node]);
        if (hasSavedKeys && ts.isObjectLiteralExpression(node.parent.parent)) kept.add(node.text);
      } else if (ts.isForInStatement(node)) keepKeysOf(node.expression);
      else if (ts.isCallExpression(node)) {
        // Keys that are cast to `keyof` stay keys.
        const staysKeys =
          ts.isAsExpression(node.parent) && /keyof/.test(node.parent.type.getText());
        if (READS_KEYS.test(node.expression.getText()) && !staysKeys) keepKeysOf(node.arguments[0]);
        if (hasSavedKeys) node.typeArguments?.forEach(keep.within);
      }
    });
  }

  // The platform and the dependencies. The DOM has so many names that we ask which of them are meant.
  const inDom = new Set();
  for (const file of program.getSourceFiles()) {
    const names = /lib\.dom/.test(file.fileName) ? inDom : kept;
    if (!isOurs(file)) walk(file, (node) => void names.add(memberName(node)));
  }
  function meansDom(word) {
    const { parent } = word;
    if (word.getSourceFile().fileName.includes('/src/inspector/')) return true;
    if (isMember(parent)) return false;
    const owner = ts.isObjectLiteralElement(parent)
      ? checker.getContextualType(parent.parent)
      : checker.getTypeAtLocation(parent.expression ?? parent.parent);
    const found = owner && checker.getNonNullableType(owner).getProperty(word.text);
    return found?.declarations?.some((each) => !isOurs(each.getSourceFile()));
  }

  const isInternal = ([name, words]) =>
    /^\w{3,}$/.test(name) &&
    declared.has(name) &&
    !kept.has(name) &&
    !strings.has(name) &&
    !(inDom.has(name) && words.some(meansDom));
  const namesakes = [...uses]
    .filter((use) => NAMESAKES.includes(use[0]) && !isInternal(use))
    .map(([name, words]) => {
      const keys = inTypes.filter(({ text }) => text === name);
      return [`${name}$`, findNamesakes(checker, [...words, ...keys], outward)];
    });
  const marked = new Set(namesakes.flatMap(([, words]) => words));
  const texts = new Map(
    sources.map((file) => [path.resolve(file.fileName), mark(checker, file, marked)]),
  );
  const internal = [...[...uses].filter(isInternal), ...namesakes]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, words]) => ({ name, kinds: kindsWith(checker, words) }));
  const staying = new Set([...uses.keys(), ...strings]);
  for (const { name } of internal) staying.delete(name);
  return { internal, staying, texts };
}
