import { MONEY_IN_PROSE } from "../variation/amounts.ts";
import { wordsOf } from "../variation/rewrite.ts";
import type { Variation } from "../variation/variable.ts";
import type { Bargain } from "./story.ts";

const WORDS = {
  woman: ["Ines"],
  either: ["Kit"],
  house:
    wordsOf(`Abbey Adze Aigner Aldous Ashby Askrigg Avon Axis Bainbridge Beacon Blackdown Brightwell Canalside Carlton
    Chalk Cheshunt Clearsky Cleat Compton Crumb Crust Dale Dyke Elm Emberline Esplanade Fenside Fernhill Fleetline Folio
    Footlight Furrow Greystone Hawes Hearthstone Holme Keel Kiln Lantern Leyburn Marlow Meridian Millbrook Okafor Polar
    Quickreach Quire Ridgeway Saltmouth Sidereal Southwind Tollbridge Torrent Victoria Vitrine Voltway Weaver Wendle
    Whitfield Wren`),
};

export const VARIATION: Variation<Bargain> = {
  names: ({ priceList }) => ({ words: WORDS, lettered: priceList.map(({ item }) => item) }),
  amounts: {
    paths:
      /(?:price|budget|budget_dollars|total|balance|threshold|freight|credit|per_tonne|(?<!costing\.)amount|costing\.rate|secrets\.[\w-]+\.value|^answer\..*\.(?:fee|unit|above))$/,
    prose: MONEY_IN_PROSE,
    most: 19,
  },
};
