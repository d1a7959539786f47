import type { Table } from "./tables.ts";

const TERMS = "citeAs column extract field fileObject recordSet source".split(" ");
const CONTEXT = {
  "@language": "en",
  "@vocab": "https://schema.org/",
  sc: "https://schema.org/",
  cr: "http://mlcommons.org/croissant/",
  dct: "http://purl.org/dc/terms/",
  conformsTo: "dct:conformsTo",
  dataType: { "@id": "cr:dataType", "@type": "@vocab" },
  ...Object.fromEntries(TERMS.map((term) => [term, `cr:${term}`])),
};

const DATA_TYPES = { text: "sc:Text", count: "sc:Integer", amount: "sc:Float", boolean: "sc:Boolean" };

export interface DatasetInfo {
  name: string;
  description: string;
  created: string;
  digest: string;
  license?: string;
}

export type WrittenTable = Table & { file: string; sha256: string; records: number };

/** Metadata in MLCommons' Croissant 1.0. */
export function croissant(
  { name, description, created, license }: DatasetInfo,
  tables: readonly WrittenTable[],
): object {
  return {
    "@context": CONTEXT,
    "@type": "sc:Dataset",
    conformsTo: "http://mlcommons.org/croissant/1.0",
    name,
    description,
    license,
    version: "1.0.0",
    dateCreated: created,
    distribution: tables.map(({ file, sha256 }) => ({
      "@type": "cr:FileObject",
      "@id": file,
      name: file,
      contentUrl: file,
      encodingFormat: "application/jsonlines",
      sha256,
    })),
    recordSet: tables.map(({ name, description, file, fields }) => ({
      "@type": "cr:RecordSet",
      "@id": name,
      name,
      description,
      field: fields.map((field) => ({
        "@type": "cr:Field",
        "@id": `${name}/${field.name}`,
        name: field.name,
        description: field.description,
        dataType: DATA_TYPES[field.type],
        source: { fileObject: { "@id": file }, extract: { column: field.name } },
      })),
    })),
  };
}
