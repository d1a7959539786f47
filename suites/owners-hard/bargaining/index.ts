import ingredientOrders from "./ingredient-orders/task.ts";
import softwareRenewal from "./software-renewal/task.ts";

export default [ingredientOrders, softwareRenewal];
