// A member of the machine's classes may share its name with something public or saved, as `m.turns`
// does with a save's `turns`. Marked as `turns$`, it has a name of its own, which can be shortened.
// A test type-checks the marked source. If that fails on a name, take the name off this list.
import ts from 'typescript';

/** Listed, as types do not show every reader: the platform calls `next` and `then`, for example. */
export const NAMESAKES = `acting action actions active actor add agenda all any appeared apply ask
  asked autoCommit back bar beat before belongings call calls cause change changed changes clear
  clocks close coming commit copy corrections count create cue current cut cutShort declare
  departed depth depths display draw drop due earlyEdits edit effect effects emit end endBattle
  endRound ended ending entry error events exchange expire fill filter find finish focus fog
  forecast fork frames get guard has hooks host index input inputs join keep kind known last
  lastRequest leave left legalActions legalInputs link list listed listeners load look mark marks
  menu mode moment notices notify number offer open order orders parked parts patched pause pay
  phase pick picked planning play player plays pop present prompt queue random read ready
  recording refill refund remove repeats replace replay replaying requests resources result
  retract revision rewound round rounds rule rules run save script secretId seek send set side
  since size sort stack stage stages start stat state step subject time timeline together top
  triggers turn turns undone until vacancies vanished waiting waits weight`.split(/\s+/);

const FOLDERS = /\/src\/(round|session|history)\//;
/** The interfaces through which those classes are seen. Others may describe plain objects. */
const VIEWS = /(Parts|PartsData|Host|Slot)$/;
/** Its literals are assigned to those classes' instances. */
const RESTORES = /\/src\/round\/copy\/read\.ts$/;

const isInView = (node) =>
  VIEWS.test(ts.findAncestor(node, ts.isInterfaceDeclaration)?.name.text ?? '');

function membersOf(checker, owner, name) {
  const type = owner && checker.getApparentType(checker.getNonNullableType(owner));
  const types = type?.isUnion() ? type.types : [type];
  return types.flatMap((each) => each?.getProperty(name)?.declarations ?? []);
}

/** The types that a string in a type may be a key of, as in `Part['key']` and `Pick<Part, 'key'>`. */
function keyedBy(checker, literal) {
  const key = ts.isUnionTypeNode(literal.parent) ? literal.parent : literal;
  const { parent } = key;
  if (ts.isIndexedAccessTypeNode(parent)) return [parent.objectType];
  if (!parent.typeArguments) return [];
  const named = checker.getSymbolAtLocation(parent.typeName ?? parent.expression);
  const generic = named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const at = parent.typeArguments.indexOf(key);
  const bound = generic.declarations[0].typeParameters?.[at]?.constraint;
  if (bound?.operator !== ts.SyntaxKind.KeyOfKeyword) return [];
  return at ? [parent, parent.typeArguments[0]] : [bound.type];
}

/** The declarations of the property that a word names. */
function meaningOf(checker, word) {
  const { parent, text } = word;
  const within = (node) => membersOf(checker, checker.getTypeAtLocation(node), text);
  if (ts.isPropertyAccessExpression(parent)) return within(parent.expression);
  if (ts.isBindingElement(parent)) return within(parent.parent);
  if (ts.isLiteralTypeNode(parent)) return keyedBy(checker, parent).flatMap(within);
  if (ts.isObjectLiteralExpression(parent.parent)) {
    const expected = membersOf(checker, checker.getContextualType(parent.parent), text);
    return RESTORES.test(word.getSourceFile().fileName) ? expected : [parent, ...expected];
  }
  const owner = ts.isParameter(parent) ? parent.parent.parent : parent.parent;
  const bases = owner.heritageClauses?.flatMap(({ types }) => types) ?? [];
  return [parent, ...bases.flatMap(within)];
}

/**
 * Of the words that name a property, those that mean a member of the machine's classes or of their
 * interfaces. What a literal has may be data, so it stays, as do the `outward` declarations.
 */
export function findNamesakes(checker, words, outward) {
  const meanings = words.map((word) => meaningOf(checker, word));
  const mayBeMarked = (node) =>
    FOLDERS.test(node.getSourceFile().fileName) &&
    (ts.isParameter(node) || ts.isClassLike(node.parent) || isInView(node)) &&
    !node.questionToken &&
    !outward.has(node);
  const marked = new Set(meanings.flat().filter(mayBeMarked));
  // The declarations that one word means are marked together or not at all.
  for (let before; before !== marked.size;) {
    before = marked.size;
    for (const meaning of meanings)
      if (!meaning.every((each) => marked.has(each)))
        meaning.forEach((each) => marked.delete(each));
  }
  return words.filter((_, at) => marked.has(meanings[at][0]));
}

const isShorthand = (node) =>
  ts.isShorthandPropertyAssignment(node) || (ts.isBindingElement(node) && !node.propertyName);

/** The text of a source file, with a `$` on each word that is `marked`. */
export function mark(checker, file, marked) {
  let [text, at] = ['', 0];
  function insert(place, more) {
    text += file.text.slice(at, place) + more;
    at = place;
  }
  function visit(node) {
    const { parent } = node;
    if (marked.has(node)) {
      if (ts.isStringLiteral(node)) insert(node.end - 1, '$');
      else if (isShorthand(parent)) insert(node.end, `$: ${node.text}`);
      else insert(node.end, '$');
    } else if (
      NAMESAKES.includes(node.text) &&
      ts.findAncestor(node, ts.isConstructorDeclaration)
    ) {
      // A parameter property is a variable as well.
      const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
      if (declaration && ts.isParameter(declaration) && marked.has(declaration.name))
        insert(node.end, '$');
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return text + file.text.slice(at);
}
