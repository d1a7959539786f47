import ingredientOrders from "./ingredient-orders/task.ts";

export default [ingredientOrders];
