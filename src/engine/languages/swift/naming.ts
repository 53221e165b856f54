import { words } from "../../base/words.ts";
import { anyOf } from "../api/hooks.ts";
import type { Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords:
    words(`Any Protocol Self Type as associatedtype await break case catch class continue default defer deinit do
    else enum extension fallthrough false fileprivate for func guard if import in init inout internal is let nil operator
    precedencegroup private protocol public repeat rethrows return self static struct subscript super switch throw throws
    true try typealias var where while _`),
  overloads: true,
  reflects: true,
  sharesProperties: true,
  overrideMark: /\boverride\s/,
  hooks: {
    plainBases: anyOf("AnyObject Sendable Equatable Hashable Comparable Error String Int"),
    basesReadFields: true,
    overridable: /^(?!.*\bfileprivate\s)/,
    plainDecorators: anyOf(
      "available discardableResult inlinable inline usableFromInline frozen escaping MainActor Sendable",
    ),
    namelessDecorators: anyOf("main Test Suite State\\w* Binding Published Environment\\w* Observ\\w+ ViewBuilder"),
    conventions: [{ by: "XCTest", base: /^XCTestCase$/, name: /^test/, isForm: true }],
  },
  calledByName:
    /\b(init|deinit|subscript)\s*([?!(<]|$)|\bfunc (main|callAsFunction)\(|\b(wrappedValue|projectedValue|CodingKeys)\b|@(objc|IBAction|IBOutlet|NSManaged)\b/,
  libraryMethods: {
    Hashable: "hash",
    Encodable: "encode",
    Codable: "encode",
    Sequence: "makeIterator",
    IteratorProtocol: "next",
    Collection: "index makeIterator",
  },
  // A property wrapper adds `$name` and `_name`, and a key in `CodingKeys` must match its property.
  otherSpellings: ({ name, kind }) =>
    kind === "field" ? `(?<!\\w)[$_]${name}(?!\\w)|\\benum CodingKeys\\b[^}]*?\\b${name}(?!\\w)` : undefined,
};
