import { words } from "../../base/words.ts";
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
  overridable: /^(?!.*\b(file)?private\s)/,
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
  plainBases: new Set(["", ...words("AnyObject Sendable Equatable Hashable Comparable Error String Int")]),
  // A property wrapper adds `$name` and `_name`, and a key in `CodingKeys` must match its property.
  otherSpellings: ({ name, kind }) =>
    kind === "field" ? `(?<!\\w)[$_]${name}(?!\\w)|\\benum CodingKeys\\b[^}]*?\\b${name}(?!\\w)` : undefined,
};
